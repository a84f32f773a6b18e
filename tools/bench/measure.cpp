// measure SECONDS INPUT OUTPUT COMMAND ARGS...
// Prints the command's wall time in ms, its peak memory in KB, its exit status, which
// is -1 if it crashed or ran out of time, and its processor time in ms.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int, char** argv) {
  auto began = std::chrono::steady_clock::now();
  if (fork() == 0) {
    alarm(atoi(argv[1]));
    if (freopen(argv[2], "r", stdin) && freopen(argv[3], "w", stdout)) execvp(argv[4], argv + 4);
    perror(argv[4]);
    return 127;
  }
  int status;
  rusage usage;
  wait3(&status, 0, &usage);
  std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - began;
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  auto ms = [](timeval time) { return time.tv_sec * 1e3 + time.tv_usec / 1e3; };
  printf("%f %ld %d %f\n", wall.count(), usage.ru_maxrss, WIFEXITED(status) ? WEXITSTATUS(status) : -1,
         ms(usage.ru_utime) + ms(usage.ru_stime));
}
