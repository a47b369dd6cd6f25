// The inputs of a convolution, and the pipelines that take them.
#pragma once

#include "kernels/baselines/support/contest.h"

namespace baselines {

/// The fields are the spec's.
struct Convolution {
  int channels = 1;
  int samples = 0;
  int taps = 0;
  int ring = 0;
  int head = 0;
  bool direct_only = false;
  const float* signal = nullptr;
  const float* response = nullptr;

  [[nodiscard]] int capacity() const { return ring > 0 ? ring : samples; }
  [[nodiscard]] int history() const { return ring > 0 ? taps - 1 : 0; }
  [[nodiscard]] long long outputs() const { return 1LL * channels * samples; }
};

Winner tuned_convolution(const Convolution& convolution);

// The libraries take one channel, and prepare the response outside their time.

/// For a whole signal.
Pipeline cudnn_convolution(const Convolution& convolution);

struct FftShape {
  int points;  ///< real samples a transform
  /// For a whole signal, batches that run one after another, so that their spectra can stay in L2. For a stream,
  /// partitions of the response.
  int pieces = 1;
  /// Adds the passes that torch.fft makes: padding, a copy of the spectra, which the inverse overwrites, and scaling.
  bool as_pytorch = false;
};

Pipeline cufft_convolution(const Convolution& convolution, const FftShape& shape);

}  // namespace baselines
