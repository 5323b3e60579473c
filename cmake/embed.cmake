# Writes OUTPUT, a C table of the FILES (paths under ROOT, joined by "|"); see src/core/embedded.h.
string(REPLACE "|" ";" files "${FILES}")
set(arrays "")
set(table "")
set(n 0)
foreach(path IN LISTS files)
  file(READ "${ROOT}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${n}[] = {${bytes}0};\n")
  string(APPEND table "    {\"${path}\", (const char *)file${n}, sizeof file${n} - 1},\n")
  math(EXPR n "${n} + 1")
endforeach()
file(WRITE "${OUTPUT}"
  "#include \"core/embedded.h\"\n${arrays}const arc_embedded arc_embedded_files[] = {\n${table}    {NULL, NULL, 0}};\n")
