# The only program that loads MPI. Without it, rooftune refuses to be one of several ranks.
option(ROOFTUNE_MPI "Build the relay for mpirun and srun, if MPI is found" ON)
if(ROOFTUNE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3 COMPONENTS CXX)
endif()
if(NOT ROOFTUNE_MPI OR NOT MPI_CXX_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rooftune-relay ${sources})
target_link_libraries(rooftune-relay PRIVATE rooftune_cluster MPI::MPI_CXX)
target_compile_definitions(rooftune-relay PRIVATE ROOFTUNE_VERSION="${PROJECT_VERSION}"
                                                  ROOFTUNE_TOOLKIT="${CUDAToolkit_VERSION}")
set_target_properties(rooftune-relay PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
rooftune_place(rooftune-relay libexec/rooftune)
add_dependencies(rooftune rooftune-relay)

if(ROOFTUNE_INSTALL)
  install(TARGETS rooftune-relay DESTINATION libexec/rooftune)
endif()
