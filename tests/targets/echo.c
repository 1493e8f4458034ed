// Prints each argument in brackets, copies its input, and exits with the number of arguments.

#include <stdio.h>

int main(int count, char** words) {
  for (int i = 1; i < count; ++i)
    printf("[%s]", words[i]);
  printf("\n");
  fflush(stdout);
  for (int byte = getchar(); byte != EOF; byte = getchar())
    putchar(byte);
  return count - 1;
}
