// The program that measures a device's roofs.
#pragma once

#include "arithmetic.cuh"
#include "memory.cuh"

extern "C" __global__ void empty() {}
