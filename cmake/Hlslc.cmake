# Compiles HLSL with hlslc as part of a CMake build. Needs CMake 3.20.
#
#   hlslc_add_shader(<target> <source>
#     PROFILE <profile>
#     [ENTRY <name>]
#     [OUTPUT <file>]            # default: <source>[_<entry>].dxo, unless HEADER is given
#     [HEADER <file> [VARIABLE <name>]]
#     [DEFINES <name[=value]>...]
#     [INCLUDE_DIRECTORIES <folder>...]
#     [OPTIONS <flag>...])
#
# The outputs are built before <target>, which is made as a custom target in ALL
# if it does not exist. Call it from the folder that defines <target>. Relative
# inputs are in the current source folder, and relative outputs in the current
# binary folder. A depfile makes a change to a header rebuild just the shaders
# that include it. Set HLSLC_EXECUTABLE if hlslc is not on PATH.

include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

find_program(HLSLC_EXECUTABLE hlslc HINTS "${CMAKE_CURRENT_LIST_DIR}/../bin" REQUIRED)

function(hlslc_add_shader target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "PROFILE;ENTRY;OUTPUT;HEADER;VARIABLE" "DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_PROFILE)
    message(FATAL_ERROR "hlslc_add_shader(${source}): PROFILE is missing, or these are unknown: ${arg_UNPARSED_ARGUMENTS}")
  endif()

  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  cmake_path(GET source STEM LAST_ONLY name)
  set(flags -T "${arg_PROFILE}")
  if(arg_ENTRY)
    list(APPEND flags -E "${arg_ENTRY}")
    string(APPEND name "_${arg_ENTRY}")
  endif()
  if(arg_VARIABLE)
    list(APPEND flags -Vn "${arg_VARIABLE}")
  endif()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND flags -D "${define}")
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND flags -I "${folder}")
  endforeach()

  if(NOT arg_OUTPUT AND NOT arg_HEADER)
    set(arg_OUTPUT "${name}.dxo")
  endif()
  set(outputs)
  set(kinds OUTPUT HEADER)
  set(switches -Fo -Fh)
  foreach(kind switch IN ZIP_LISTS kinds switches)
    if(arg_${kind})
      cmake_path(ABSOLUTE_PATH arg_${kind} BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE path)
      cmake_path(GET path PARENT_PATH folder)
      file(MAKE_DIRECTORY "${folder}")
      list(APPEND outputs "${path}")
      list(APPEND flags ${switch} "${path}")
    endif()
  endforeach()
  list(GET outputs 0 first)

  add_custom_command(
    OUTPUT ${outputs}
    COMMAND "${HLSLC_EXECUTABLE}" ${flags} ${arg_OPTIONS} -MF "${first}.d" "${source}"
    DEPENDS "${source}" "${HLSLC_EXECUTABLE}"
    DEPFILE "${first}.d"
    COMMENT "Compiling shader ${name}"
    VERBATIM)
  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()
  target_sources(${target} PRIVATE ${outputs})
endfunction()

cmake_policy(POP)
