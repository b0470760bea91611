# choose.awk FOLDER/MUTANT/places...: draws the faults from `seed`, and prints a line for each:
#     NUMBER PLACE[BIT]=0|1|inverted MUTANT...
# The mutants are those that have the bit, in the order of the arguments.
#
# Every place of the control logic gets a fault, and so does a sample of those on wide data paths. Each
# is drawn by a hash of the place's name alone, so an edit leaves the faults elsewhere as they were.

function hash(text,    h, i) {
    text = seed " " text "...."
    for (i = 1; i <= length(text); i++) h = (h * h + code[substr(text, i, 1)]) % 67108859
    return h
}

BEGIN {
    NARROWEST_DATA = 32
    DATA_PERCENT = 25
    for (i = 32; i < 127; i++) code[sprintf("%c", i)] = i
    # Inversions are the easiest to catch, so there are fewer.
    kinds = split("0 0 1 1 inverted", kind)
}

FNR == 1 {
    count = split(FILENAME, path, "/")
    mutant = path[count - 1]
}

{
    place = $1
    bit = place ($2 == "-" ? "" : $2)
    if (!(place in chosen)) order[++places] = place
    if (!(bit in draw)) draw[bit] = hash(bit)
    if (!(place in chosen) || draw[bit] < draw[chosen[place]]) chosen[place] = bit
    if ($3 >= NARROWEST_DATA) is_data[place]
    if (!((bit, mutant) in seen)) mutants_of[bit] = mutants_of[bit] " " mutant
    seen[bit, mutant]
}

function module_of(place) {
    return substr(place, 1, index(place, ".") - 1)
}

END {
    # A module that is all data path still gets the fault of its lowest lot.
    for (n = 1; n <= places; n++) {
        place = order[n]
        lot[place] = place in is_data ? hash(place " sample") % 100 : 0
        module = module_of(place)
        if (!(module in lowest) || lot[place] < lowest[module]) lowest[module] = lot[place]
    }
    for (n = 1; n <= places; n++) {
        place = order[n]
        if (lot[place] >= DATA_PERCENT && lot[place] > lowest[module_of(place)]) continue
        print ++number, chosen[place] "=" kind[1 + hash(place " kind") % kinds] mutants_of[chosen[place]]
    }
}
