rooftune_library(output rooftune_spec rooftune_store)
rooftune_tests(output)
