# replay.awk RTL_FILE VCD: writes a bench that gives the top the waveform's inputs, and compares its outputs
# with the waveform's at every time. `settings` are its parameters. An X in Icarus matches anything, and
# the bench prints how many known bits were 1.

FILENAME == ARGV[1] {
    sub(/,.*/, "")
    if ($1 == "output") is_output[$NF]
    next
}

$1 == "$scope" { top = $3 }

$1 == "$var" {
    name[$4] = $5
    if ($5 in is_output) {
        declarations = declarations "wire [" $3 - 1 ":0] " $5 "; reg [" $3 - 1 ":0] traced_" $5 ";\n"
        checks = checks "if (" $5 " != traced_" $5 ") $display(\"FAIL: " $5 " at %0t\", $time);\n"
        checks = checks "if ((|" $5 ") === 1'b1 && " $3 " > 4) busy = busy + 1;\n"
    } else {
        declarations = declarations "reg [" $3 - 1 ":0] " $5 ";\n"
    }
    ports = ports (ports == "" ? "" : ", ") "." $5 "(" $5 ")"
}

$1 == "$enddefinitions" {
    print "module replay;\ninteger busy = 0;\n" declarations top " #(" settings ") u_top (" ports ");"
    print "task check; begin\n" checks "end endtask\ninitial begin"
}

/^#/ && times++ { print "#4 check; #1;" }

/^[01b]/ {
    value = /^b/ ? substr($1, 2) : substr($1, 1, 1)
    signal = name[/^b/ ? $2 : substr($1, 2)]
    print (signal in is_output ? "traced_" : "") signal " = " length(value) "'b" value ";"
}

END { print "$display(\"%0d times, %0d with data\", " times ", busy); end\nendmodule" }
