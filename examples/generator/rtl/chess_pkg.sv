package chess_pkg;
  // Bit 0 is a1, and bit 63 is h8.
  typedef logic [63:0] bitboard_t;
  typedef logic [5:0] square_t;

  // The top bits of a move: whether it promotes, and to what.
  localparam logic [2:0] PLAIN = 3'b000;
  localparam logic [2:0] TO_KNIGHT = 3'b100;
  localparam logic [2:0] TO_QUEEN = 3'b111;
endpackage
