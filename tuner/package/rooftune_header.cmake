# The function keeps these policies, whichever the project that calls it has.
cmake_policy(VERSION 3.22)

# rooftune_header(<target> KERNELS <spec or built-in>... [HEADER tuned.h] [STORE configs]
#                 [EXPORT_OPTIONS <option>...] [TUNE_OPTIONS <option>...])
#
# Lets <target> include a header that the build exports from the store, and adds <target>_tune and <target>_check.
function(rooftune_header target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;STORE" "KERNELS;EXPORT_OPTIONS;TUNE_OPTIONS")
  if(NOT TARGET ${target} OR NOT arg_KERNELS OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rooftune_header(${ARGV}): give an existing target, then KERNELS and at least one spec")
  endif()
  if(TARGET ${target}_header)
    message(FATAL_ERROR "rooftune_header(${target}): it has a header already; name all its KERNELS in one call")
  endif()
  if(NOT DEFINED arg_HEADER)
    set(arg_HEADER tuned.h)
  endif()
  if(NOT DEFINED arg_STORE)
    set(arg_STORE ${PROJECT_SOURCE_DIR}/configs)
  endif()
  cmake_path(ABSOLUTE_PATH arg_STORE NORMALIZE OUTPUT_VARIABLE store)
  set(rooftune ${CMAKE_COMMAND} -E env ROOFTUNE_BUILD_DIR=${CMAKE_BINARY_DIR} $<TARGET_FILE:rooftune::cli>)
  set(selection ${arg_KERNELS} --store ${store})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_rooftune)
  set(header ${folder}/include/${arg_HEADER})
  set(exported ${folder}/exported.h)

  # The list is a dependency too, so that a file which leaves the store is noticed. Journals are no part of a header.
  file(GLOB stored CONFIGURE_DEPENDS ${store}/*/profile.json ${store}/*/winners/*.json)
  file(CONFIGURE OUTPUT ${folder}/stored.txt CONTENT "@stored@" @ONLY)
  cmake_path(GET header PARENT_PATH header_folder)
  file(MAKE_DIRECTORY ${header_folder})

  # The copy keeps the header's time when its text is the same, so that nothing is compiled again.
  add_custom_command(
    OUTPUT ${exported}
    BYPRODUCTS ${header}
    COMMAND ${rooftune} export ${selection} --output ${exported} --depfile ${exported}.d ${arg_EXPORT_OPTIONS}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${exported} ${header}
    COMMAND ${CMAKE_COMMAND} -E touch ${exported}
    DEPENDS rooftune::cli ${stored} ${folder}/stored.txt
    DEPFILE ${exported}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Exporting ${arg_HEADER} for ${target}"
    VERBATIM)
  add_custom_target(${target}_header DEPENDS ${exported})
  add_dependencies(${target} ${target}_header)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}/include>)
  else()
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}/include>)
    # For a spec that takes its flags from the build.
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  endif()

  add_custom_target(${target}_tune COMMAND ${rooftune} tune ${selection} ${arg_TUNE_OPTIONS} DEPENDS rooftune::cli
                    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL VERBATIM)
  add_custom_target(${target}_check COMMAND ${rooftune} check ${selection} DEPENDS rooftune::cli
                    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL VERBATIM)
endfunction()
