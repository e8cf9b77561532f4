# embed(TARGET FUNCTION FILE) compiles FILE into TARGET as
# `std::string_view elbowroom::embedded::FUNCTION()`, so that the program needs no files beside it.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(WRITE "${OUTPUT}"
    "#include <string_view>\n"
    "namespace elbowroom::embedded {\n"
    "std::string_view ${NAME}() {\n"
    "  static const unsigned char bytes[] = {${bytes}};\n"
    "  return {reinterpret_cast<const char*>(bytes), sizeof bytes};\n"
    "}\n"
    "}\n")
  return()
endif()

function(embed target name file)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND ${CMAKE_COMMAND} "-DINPUT=${file}" "-DOUTPUT=${source}" -DNAME=${name}
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${file}"
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()
