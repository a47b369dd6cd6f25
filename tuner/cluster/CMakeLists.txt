rooftune_library(cluster rooftune_protocol)
rooftune_tests(cluster)
