foreach(folder support spec search store protocol cluster compile counting gpu worker tuning output draft fuzz cli relay library package)
  add_subdirectory(${folder})
endforeach()

# The build folder is laid out like an installation: programs find the kernels and profiles relative to themselves.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/rooftune)
foreach(folder kernels configs)
  file(RELATIVE_PATH target ${PROJECT_BINARY_DIR}/share/rooftune ${PROJECT_SOURCE_DIR}/${folder})
  file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/share/rooftune/${folder} SYMBOLIC)
endforeach()
file(CREATE_LINK bin/rooftune ${PROJECT_BINARY_DIR}/rooftune SYMBOLIC)
