# Joins the C that Lean writes for each module, keeping only whole functions that an export reaches.
# Initialisers and global variables are left out, so code that needs one does not compile.

/^(LEAN_EXPORT|static) .*\)\{$/ {
    match($0, /[A-Za-z0-9_]+\(/)
    name = substr($0, RSTART, RLENGTH - 1)
    sub(/^(LEAN_EXPORT|static) /, name ~ /^limen_/ ? "" : "static ")
    head[name] = substr($0, 1, length($0) - 1)
    order[++count] = name
    depth = 0
}

name != "" {
    sub(/ +$/, "")
    body[name] = body[name] $0 "\n"
    depth += gsub(/\{/, "{") - gsub(/\}/, "}")
    if (depth == 0) name = ""
}

function reach(from,    words, total, i) {
    if (from in reached) return
    reached[from] = 1
    total = split(body[from], words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= total; i++) if (words[i] in head) reach(words[i])
}

END {
    for (i = 1; i <= count; i++) if (order[i] ~ /^limen_/) reach(order[i])
    print "/* @generated from proofs/ by `scripts/proofs --update`. Do not edit. */"
    print "#include <lean.h>"
    for (i = 1; i <= count; i++) if (order[i] in reached) print head[order[i]] ";"
    for (i = 1; i <= count; i++) if (order[i] in reached) printf "%s", body[order[i]]
}
