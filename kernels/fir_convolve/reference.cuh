// The definition of the convolution, one thread an output, in double precision.
#pragma once

namespace fir_convolve {

/// With `ring` 0 a channel is `samples` long and silent before that. Otherwise it is a ring of that many samples, and
/// the new ones begin at `head`.
__global__ void reference(float* output, const float* signal, const float* response, int samples, int taps, int ring,
                          int head) {
  const int n = blockIdx.x * blockDim.x + threadIdx.x;
  const size_t channel = blockIdx.y;
  if (n >= samples) return;
  signal += channel * (ring > 0 ? ring : samples);
  response += channel * taps;

  double sum = 0;
  int place = ring > 0 ? (head + n) % ring : n;
  for (int k = 0; k < taps && place >= 0; ++k) {
    sum += static_cast<double>(response[k]) * signal[place];
    if (--place < 0) place += ring;
  }
  output[channel * samples + n] = static_cast<float>(sum);
}

}  // namespace fir_convolve
