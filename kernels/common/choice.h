#ifndef ROOFTUNE_CHOICE_DEFINED
#define ROOFTUNE_CHOICE_DEFINED

#ifdef __CUDACC__
#define ROOFTUNE_CONSTEXPR __host__ __device__ constexpr
#else
#define ROOFTUNE_CONSTEXPR constexpr
#endif

namespace rooftune {

/// The value of a string knob, as in `Config::layout == "padded"`. It is a scalar so that device code can use it.
enum class Choice : unsigned long long {};

ROOFTUNE_CONSTEXPR Choice choice(const char* text) {
  unsigned long long hash = 14695981039346656037ULL;
  for (; *text != '\0'; ++text) hash = (hash ^ static_cast<unsigned char>(*text)) * 1099511628211ULL;
  return static_cast<Choice>(hash);
}
ROOFTUNE_CONSTEXPR bool operator==(Choice value, const char* text) { return value == choice(text); }
ROOFTUNE_CONSTEXPR bool operator!=(Choice value, const char* text) { return value != choice(text); }

}  // namespace rooftune

#endif
