/*!
[config]
kind: program

[test]
name: words and the test's folder arrive unchanged
args: "-a b" "it's" "$HOME" "*" "my headers/answer.h"
!*/
#include <string.h>
#include <unistd.h>

int main(int count, char** words) {
  return count != 6 || strcmp(words[1], "-a b") != 0 || strcmp(words[2], "it's") != 0 ||
         strcmp(words[3], "$HOME") != 0 || strcmp(words[4], "*") != 0 ||
         access(words[5], R_OK) != 0;
}
