// A small and slow generator of legal moves. It tries every pair of squares, and for each move that it finds, asks
// all 64 squares in turn whether they would attack the king. Hold the position from `start` until `done`.
module scanner (
    input  logic                 clock, reset_n, start,
    input  chess_pkg::bitboard_t black, pawns, knights, bishops, rooks, queens, kings,
    input  logic                 black_moves,
    input  logic [3:0]           rights,      // KQkq, with K on top
    input  chess_pkg::bitboard_t en_passant,  // the square that a pawn has just passed, if any
    output logic                 found, done,
    output logic [14:0]          move         // promotion, from, to
);
  typedef enum logic [2:0] {IDLE, PICK, GUARD, EMIT, DONE} state_t;
  state_t state;
  chess_pkg::square_t from, to, suspect;
  logic [2:0] promotion;
  // In castling: 0 while the king's own square is guarded, 1 for the one that it crosses, 2 for its target.
  logic [1:0] stage;

  chess_pkg::bitboard_t occupied, ours, theirs;
  assign occupied = pawns | knights | bishops | rooks | queens | kings;
  assign ours     = occupied & (black_moves ? black : ~black);
  assign theirs   = occupied & ~ours;

  // Can the piece go there, if its king is forgotten?
  logic attacks, ahead, pushes, castles, may_go, is_long;
  logic [2:0] files, ranks;
  logic [7:0] home_rank;
  chess_pkg::square_t passed;
  reach mover (
      .from(from), .to(to), .is_black(black_moves), .is_pawn(pawns[from]), .is_knight(knights[from]),
      .is_king(kings[from]), .slides_straight(rooks[from] || queens[from]),
      .slides_diagonally(bishops[from] || queens[from]), .occupied(occupied),
      .attacks(attacks), .files(files), .ranks(ranks), .ahead(ahead)
  );
  assign passed = {black_moves ? 3'd5 : 3'd2, to[2:0]};
  assign pushes = files == 0 && ahead && !occupied[to]
      && (ranks == 1 || ranks == 2 && from[5:3] == (black_moves ? 3'd6 : 3'd1) && !occupied[passed]);
  assign is_long   = !to[2];
  assign home_rank = black_moves ? occupied[63:56] : occupied[7:0];
`ifdef PLANTED_FAULT
  localparam logic [7:0] LONG_PATH = 8'b0000_1100;
`else
  localparam logic [7:0] LONG_PATH = 8'b0000_1110;
`endif
  assign castles = kings[from] && files == 2 && ranks == 0 && rights[{!black_moves, !is_long}]
      && (home_rank & (is_long ? LONG_PATH : 8'b0110_0000)) == 0;
  assign may_go = pawns[from] ? pushes || attacks && (theirs[to] || en_passant[to]) : attacks && !ours[to] || castles;

  // Does the piece on `suspect` attack the king, once the move is made?
  chess_pkg::square_t king, guarded, taken;
  chess_pkg::bitboard_t after;
  logic threatens, exposes;
  always_comb begin
    king = 0;
    for (int square = 0; square < 64; square++) king = king | (kings[square] && ours[square] ? 6'(square) : 6'd0);
  end
  assign guarded = !kings[from] ? king : !castles ? to : is_long ? from - 6'(stage) : from + 6'(stage);
  assign taken   = pawns[from] && en_passant[to] ? {from[5:3], to[2:0]} : to;
  assign after   = occupied & ~(64'd1 << from) & ~(64'd1 << taken) | 64'd1 << to;
  reach enemy (
      .from(suspect), .to(guarded), .is_black(!black_moves), .is_pawn(pawns[suspect]), .is_knight(knights[suspect]),
      .is_king(kings[suspect]), .slides_straight(rooks[suspect] || queens[suspect]),
      .slides_diagonally(bishops[suspect] || queens[suspect]), .occupied(after),
      .attacks(threatens), .files(), .ranks(), .ahead()
  );
  assign exposes = theirs[suspect] && suspect != taken && threatens;

  logic promotes, next_pair, next_piece;
  assign promotes   = pawns[from] && (to[5:3] == 0 || to[5:3] == 7);
  assign next_pair  = state == PICK && !(ours[from] && may_go) || state == GUARD && exposes
      || state == EMIT && (!promotes || promotion == chess_pkg::TO_QUEEN);
  assign next_piece = to == 63 || !ours[from];

  always_ff @(posedge clock)
    if (!reset_n || state == DONE) begin
      state <= IDLE;
      {from, to} <= 0;
    end else if (next_pair) begin
      state <= next_piece && from == 63 ? DONE : PICK;
      {from, to} <= next_piece ? {from + 6'd1, 6'd0} : {from, to + 6'd1};
    end else if (state == IDLE) begin
      if (start) state <= PICK;
    end else if (state == PICK) begin
      state <= GUARD;
      {stage, suspect} <= 0;
      promotion <= promotes ? chess_pkg::TO_KNIGHT : chess_pkg::PLAIN;
    end else if (state == GUARD) begin
      {stage, suspect} <= {stage, suspect} + 8'd1;
      if (suspect == 63 && (!castles || stage == 2)) state <= EMIT;
    end else promotion <= promotion + 3'd1;

  assign found = state == EMIT;
  assign done  = state == DONE;
  assign move  = {promotion, from, to};
endmodule
