rooftune_library(spec rooftune_support)
rooftune_tests(spec)
