// Whether the piece on `from` attacks `to`.
module reach (
    input  chess_pkg::square_t   from, to,
    input  logic                 is_black, is_pawn, is_knight, is_king, slides_straight, slides_diagonally,
    input  chess_pkg::bitboard_t occupied,
    output logic                 attacks,
    // How far apart the two are, and whether a pawn of this colour moves that way.
    output logic [2:0]           files, ranks,
    output logic                 ahead
);
  logic east, north;
  assign east  = to[2:0] > from[2:0];
  assign north = to[5:3] > from[5:3];
  assign files = east ? to[2:0] - from[2:0] : from[2:0] - to[2:0];
  assign ranks = north ? to[5:3] - from[5:3] : from[5:3] - to[5:3];
  assign ahead = north != is_black;

  // Walk along the line, as far as the target or the first piece.
  chess_pkg::square_t step, front;
  assign step = {ranks == 0 ? 3'd0 : north ? 3'd1 : -3'd1, 3'd0} + (files == 0 ? 6'd0 : east ? 6'd1 : -6'd1);
  always_comb begin
    front = from + step;
    for (int round = 0; round < 6; round++) if (front != to && !occupied[front]) front = front + step;
  end

  logic slides, jumps, steps, takes;
  assign slides  = (files == ranks ? slides_diagonally : slides_straight && (files == 0 || ranks == 0)) && front == to;
  assign jumps   = is_knight && (files == 1 && ranks == 2 || files == 2 && ranks == 1);
  assign steps   = is_king && (files | ranks) == 1;
  assign takes   = is_pawn && files == 1 && ranks == 1 && ahead;
  assign attacks = slides || jumps || steps || takes;
endmodule
