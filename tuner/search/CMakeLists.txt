rooftune_library(search rooftune_spec)
# Its loops run for every trial, and GCC vectorises them only at -O3, and their minimum only if it cannot trap.
set_source_files_properties(gaussian_process.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math"
                                                            SKIP_PRECOMPILE_HEADERS ON)
rooftune_tests(search)
