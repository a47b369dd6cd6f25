# The driver is opened at run time, so only its headers are needed.
rooftune_library(gpu rooftune_protocol ${CMAKE_DL_LIBS})
target_include_directories(rooftune_gpu SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
