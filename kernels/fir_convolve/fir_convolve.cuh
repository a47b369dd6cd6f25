// Audio convolution: output[n] is the sum over k of response[k] * signal[n - k], each channel with its own response.
//
// Both routes use a grid of (segments of the output, parts of the response, channels). One part writes the output
// itself. Several, which keep the GPU busy when there are few outputs, write partial outputs for `add_parts`.
#pragma once

#include "add_parts.cuh"
#include "direct.cuh"
#include "overlap_save.cuh"
