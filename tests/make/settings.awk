# Reads `make --dry-run --trace --print-data-base`, and fails for each file that is made with a tool
# but does not depend, even through others, on the tool's settings.
#   folder  where the settings' files are
#   uses    pairs of words: a kind of settings, and a regex for the commands that use it

function depends(target, file,    count, needs, i) {
    if ((target, file) in known) return known[target, file]
    known[target, file] = target == file
    count = split(prerequisites[target], needs)
    for (i = 1; i <= count && needs[i] != "|" && !known[target, file]; i++)
        known[target, file] = depends(needs[i], file)
    return known[target, file]
}

BEGIN {
    count = split(uses, words)
    for (i = 1; i < count; i += 2) commands_of[words[i]] = words[i + 1]
}

/^# Make data base/ { in_rules = 1 }

!in_rules && /^[^ ]*:[0-9]+: (update )?target '/ {
    split($0, quoted, "'")
    target = quoted[2]
    next
}
# A pinned tool is run once as it is installed, which makes nothing.
!in_rules && index(target, folder) != 1 && target !~ /venv.*installed$/ {
    for (kind in commands_of) if ($0 ~ commands_of[kind]) made_with[target, kind]
}

in_rules && /^[^#\t ]+:( |$)/ && !/ [:+?]?= / {
    target = substr($1, 1, length($1) - 1)
    prerequisites[target] = substr($0, length($1) + 1)
}
in_rules && /^#  Phony target/ { always_made[target] }

END {
    for (pair in made_with) {
        split(pair, part, SUBSEP)
        is_used[part[2]]
        if (part[1] in always_made || depends(part[1], folder part[2]) || prerequisites[part[1]] ~ / FORCE/)
            continue
        print "FAILED: the rule for " part[1] " lacks $(call settings," part[2] ")"
        failed = 1
    }
    for (kind in commands_of)
        if (!(kind in is_used)) {
            print "FAILED: no command uses the settings named " kind
            failed = 1
        }
    exit failed
}
