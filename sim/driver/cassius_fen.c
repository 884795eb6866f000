/* From a FEN to the bytes of a request. The core takes its position on trust, so it is checked here. */
#include <string.h>

#include "cassius_driver.h"

enum { PAWN = 1, ROOK = 4, KING = 6, BLACK = 8 };
enum { MAX_MEN = 16, MAX_CLOCK = 255, EN_PASSANT_PRESENT = 8 };

typedef struct {
  const char *next;
  uint8_t board[64];
  unsigned black, castling, en_passant, clock;
} reading;

/* The place of a character in a text, or -1. */
static int place_in(const char *text, char wanted) {
  const char *found = wanted ? strchr(text, wanted) : NULL;
  return found ? (int)(found - text) : -1;
}

static int skip_blanks(reading *fen) {
  const char *start = fen->next;
  while (place_in(" \t\r\n", *fen->next) >= 0) fen->next++;
  return fen->next != start;
}

static int take(reading *fen, char wanted) {
  if (*fen->next != wanted) return 0;
  fen->next++;
  return 1;
}

static int read_rank(reading *fen, uint8_t *squares) {
  int file = 0;
  for (; file < 8; fen->next++) {
    int piece = place_in("PNBRQK  pnbrqk", *fen->next), gap = place_in("12345678", *fen->next);
    if (gap >= 0) file += gap + 1;
    else if (piece >= 0 && *fen->next != ' ') squares[file++] = (uint8_t)(PAWN + piece);
    else return 0;
  }
  return file == 8;
}

static int read_board(reading *fen) {
  for (int rank = 7; rank >= 0; rank--) {
    if (!read_rank(fen, fen->board + 8 * rank) || (rank > 0 && !take(fen, '/'))) return 0;
  }
  return 1;
}

static int has_sound_armies(const uint8_t *board) {
  unsigned men[2] = {0, 0}, kings[2] = {0, 0};
  for (int square = 0; square < 64; square++) {
    int kind = board[square] % BLACK, side = board[square] / BLACK;
    if (kind == PAWN && (square < 8 || square >= 56)) return 0;
    if (kind != 0) men[side]++;
    if (kind == KING) kings[side]++;
  }
  return kings[0] == 1 && kings[1] == 1 && men[0] <= MAX_MEN && men[1] <= MAX_MEN;
}

static int read_turn(reading *fen) {
  if (take(fen, 'w')) return 1;
  fen->black = 1;
  return take(fen, 'b');
}

static int read_castling(reading *fen) {
  if (take(fen, '-')) return 1;
  for (int right; (right = place_in("KQkq", *fen->next)) >= 0; fen->next++) {
    int colour = right < 2 ? 0 : BLACK;
    const uint8_t *home = fen->board + (colour ? 56 : 0);
    if (home[4] != colour + KING || home[right % 2 ? 0 : 7] != colour + ROOK) return 0;
    fen->castling |= 1u << right;
  }
  return fen->castling != 0;
}

static int read_en_passant(reading *fen) {
  if (take(fen, '-')) return 1;
  int file = place_in("abcdefgh", *fen->next);
  if (file < 0) return 0;
  fen->next++;
  fen->en_passant = (unsigned)(EN_PASSANT_PRESENT + file);
  const uint8_t *passed = fen->board + file + (fen->black ? 16 : 40);
  int is_behind_pawn = fen->black ? passed[8] == PAWN : passed[-8] == BLACK + PAWN;
  return take(fen, fen->black ? '3' : '6') && *passed == 0 && is_behind_pawn;
}

static unsigned read_counter(reading *fen) {
  unsigned value = 0;
  if (!skip_blanks(fen)) return 0;
  for (int digit; (digit = place_in("0123456789", *fen->next)) >= 0; fen->next++) {
    value = 10 * value + (unsigned)digit;
    if (value > MAX_CLOCK) value = MAX_CLOCK;
  }
  return value;
}

static int read_fen(reading *fen) {
  skip_blanks(fen);
  if (!read_board(fen) || !has_sound_armies(fen->board)) return 0;
  if (!skip_blanks(fen) || !read_turn(fen)) return 0;
  if (!skip_blanks(fen) || !read_castling(fen)) return 0;
  if (!skip_blanks(fen) || !read_en_passant(fen)) return 0;
  fen->clock = read_counter(fen);
  read_counter(fen);
  skip_blanks(fen);
  return *fen->next == '\0';
}

cassius_error cassius_pack_fen(const char *text, uint8_t packed[CASSIUS_POSITION_BYTES]) {
  reading fen = {NULL, {0}, 0, 0, 0, 0};
  fen.next = text;
  if (!text || !read_fen(&fen)) return CASSIUS_BAD_FEN;
  for (int square = 0; square < 64; square += 2) {
    *packed++ = (uint8_t)(fen.board[square] | fen.board[square + 1] << 4);
  }
  packed[0] = (uint8_t)(fen.black | fen.castling << 1);
  packed[1] = (uint8_t)fen.en_passant;
  packed[2] = (uint8_t)fen.clock;
  return CASSIUS_OK;
}
