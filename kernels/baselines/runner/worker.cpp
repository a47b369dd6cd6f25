#include "kernels/baselines/runner/worker.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>
#include <system_error>

#include "kernels/baselines/runner/measure.h"

namespace baselines {
namespace {

constexpr unsigned row_deadline_seconds = 60;
constexpr int gpu_lost = 1;
constexpr int gpu_unusable = 3;

/// Writes a line of JSON for each row. The result is the child's exit code.
int work(std::span<const Row> rows, std::FILE* pipe) {
  std::optional<Stopwatch> stopwatch;
  try {
    stopwatch.emplace();
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return gpu_unusable;
  }
  for (const Row& row : rows) {
    alarm(row_deadline_seconds);
    std::fprintf(pipe, "%s\n", nlohmann::json(measure(row, *stopwatch)).dump().c_str());
    std::fflush(pipe);
    if (cudaDeviceSynchronize() != cudaSuccess) return gpu_lost;
  }
  return 0;
}

std::optional<Outcome> read_outcome(std::FILE* pipe) {
  std::string line;
  for (int letter = std::fgetc(pipe); letter != '\n'; letter = std::fgetc(pipe)) {
    if (letter == EOF) return std::nullopt;
    line += static_cast<char>(letter);
  }
  return nlohmann::json::parse(line).get<Outcome>();
}

std::string cause_of_death(int status) {
  if (!WIFSIGNALED(status)) return text_of("the process exited with status ", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGALRM) return text_of("no result after ", row_deadline_seconds, " s");
  return text_of("the process ended: ", strsignal(WTERMSIG(status)));
}

/// Returns how many rows were received, which is at least one.
std::size_t run_worker(std::span<const Row> rows, const Receive& receive) {
  std::array<int, 2> ends{};
  std::fflush(nullptr);
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "starting a worker");
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) _exit(work(rows, fdopen(ends[1], "w")));

  std::FILE* lines = fdopen(ends[0], "r");
  std::size_t received = 0;
  while (const std::optional<Outcome> outcome = read_outcome(lines)) receive(rows[received++], *outcome);
  std::fclose(lines);
  int status = 0;
  waitpid(child, &status, 0);
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  if (code == gpu_unusable) throw std::runtime_error("there is no usable GPU");
  const bool was_reported = received == rows.size() || (code == gpu_lost && received > 0);
  if (was_reported) return received;
  Outcome lost;
  lost.errors.push_back(cause_of_death(status));
  receive(rows[received], lost);
  return received + 1;
}

}  // namespace

void measure_in_workers(std::span<const Row> rows, const Receive& receive) {
  while (!rows.empty()) rows = rows.subspan(run_worker(rows, receive));
}

}  // namespace baselines
