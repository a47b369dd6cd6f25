// The program that the measuring worker loads beside every candidate.
#pragma once

#include "checking.cuh"
#include "timing.cuh"
