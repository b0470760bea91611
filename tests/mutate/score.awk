# score.awk PLACES SURVIVORS RESULTS: prints the score of `make mutate`, by folder of the `sources`.
# It fails if that is too low, if a source has no fault, or if a reason is for no place.

function complain(text) {
    print "FAILED: " text
    failed = 1
}

function row(name,    i, line) {
    line = "| " name " | " count[name, "planted"]
    for (i = 1; i <= verdicts; i++) line = line " | " (count[name, verdict[i]] + 0)
    print line " |"
}

BEGIN {
    LEAST_PERCENT = 99
    verdicts = split("caught refuted equal argued missed", verdict)
    for (i = split(sources, source); i > 0; i--) {
        module = folder = source[i]
        gsub(/.*\/|\.v$/, "", module)
        sub(/[^\/]*$/, "", folder)
        folder_of[module] = "`" folder "`"
    }
}

FILENAME == ARGV[1] {
    is_place[$1]
    next
}

FILENAME == ARGV[2] {
    place = $1
    sub(/(\[[0-9*:]+\])?(=[a-z01]+)?$/, "", place)
    if (/^[a-z]/ && !(place in is_place)) complain($1 " is no place. Take it out of " FILENAME)
    next
}

{
    module = substr($2, 1, index($2, ".") - 1)
    has_fault[module]
    folder = folder_of[module]
    kind = $3 == "same" || $3 == "differs" ? "missed" : $3
    if (kind == "missed") print "Missed: " $2 ($3 == "same" ? ", which changed no output in the tests" : "")
    if (!count[folder, "planted"]++) folders[++folder_count] = folder
    count[folder, kind]++
    count["All", "planted"]++
    count["All", kind]++
}

END {
    print "| Folder | Faults | Caught by a test | Caught by a proof | Proved equivalent | Argued equivalent | Missed |"
    print "| --- | ---: | ---: | ---: | ---: | ---: | ---: |"
    for (i = 1; i <= folder_count; i++) row(folders[i])
    row("All")

    for (module in folder_of)
        if (!(module in has_fault)) complain(module " has no fault. Give it a mutant in mk/mutants.mk")

    caught = count["All", "caught"] + count["All", "refuted"]
    changing = caught + count["All", "missed"]
    printf "With MUTATE_SEED=%s, %d of the %d faults that may change behaviour were caught: %.2f%%.\n",
        seed, caught, changing, changing ? 100 * caught / changing : 0
    if (100 * caught < LEAST_PERCENT * changing) complain("that must be " LEAST_PERCENT "%")
    exit failed
}
