/* Prints the packed position of each line of its input, or "bad". */
#include <stdio.h>

#include "chess_driver.h"

int main(void) {
  char line[256];
  uint8_t packed[CHESS_POSITION_BYTES];
  while (fgets(line, sizeof line, stdin)) {
    if (chess_pack_fen(line, packed)) printf("bad");
    else for (size_t index = 0; index < sizeof packed; index++) printf("%02x", packed[index]);
    printf("\n");
  }
  return 0;
}
