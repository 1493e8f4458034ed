/*!
# A link test must link against the OpenCL library, and is never run.
[config]
kind: link
!*/
#include <CL/cl.h>

int main(void) {
  cl_int status = clCompileProgram(NULL, 0, NULL, "", 0, NULL, NULL, NULL, NULL);
  clLinkProgram(NULL, 0, NULL, "", 0, NULL, NULL, NULL, &status);
  return status;
}
