rooftune_library(store rooftune_support ZLIB::ZLIB)
rooftune_tests(store)
