# Turns files into C arrays, so that the command finds them wherever it is put.
#   cmake -DOUTPUT=assets.c -DFILES="a.json;b.glsl" -P embed.cmake
set(arrays "")
set(entries "")
foreach(path IN LISTS FILES)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" array)
    file(READ "${path}" digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"showcase/assets.h\"\n\n${arrays}\nconst asset assets[] = {\n${entries}    {0, 0}};\n")
