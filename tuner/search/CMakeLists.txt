rooftune_library(search rooftune_spec)
rooftune_tests(search)
