rooftune_library(compile rooftune_protocol CUDA::nvrtc ${CMAKE_DL_LIBS})
rooftune_tests(compile)
