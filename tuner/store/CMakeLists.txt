rooftune_library(store rooftune_support ZLIB::ZLIB)
target_include_directories(rooftune_store SYSTEM PRIVATE ${ROOFTUNE_RAPIDJSON_INCLUDE_DIR})
rooftune_tests(store)
