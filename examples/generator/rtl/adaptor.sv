// Gives the scanner the ports that Cassius drives.
module adaptor (
    input  logic         clk, rst, position_valid, position_black,
    input  logic [255:0] position_board,
    input  logic [3:0]   position_castling, position_en_passant,
    output logic         move_valid, move_end,
    output logic [5:0]   move_from, move_to,
    output logic [2:0]   move_promotion
);
  chess_pkg::bitboard_t black, pawns, knights, bishops, rooks, queens, kings, en_passant;
  for (genvar square = 0; square < 64; square++) begin : decode
    logic [2:0] kind;
    assign {black[square], kind} = position_board[4*square+:4];
    assign {pawns[square], knights[square], bishops[square]} = {kind == 3'd1, kind == 3'd2, kind == 3'd3};
    assign {rooks[square], queens[square], kings[square]} = {kind == 3'd4, kind == 3'd5, kind == 3'd6};
  end
  assign en_passant = 64'(position_en_passant[3]) << {position_black ? 3'd2 : 3'd5, position_en_passant[2:0]};

  logic found;
  logic [2:0] promotion;
  scanner scanner (
      .clock(clk), .reset_n(!rst), .start(position_valid), .black(black), .pawns(pawns), .knights(knights),
      .bishops(bishops), .rooks(rooks), .queens(queens), .kings(kings), .black_moves(position_black),
      .rights({position_castling[0], position_castling[1], position_castling[2], position_castling[3]}),
      .en_passant(en_passant), .found(found), .done(move_end), .move({promotion, move_from, move_to})
  );
  assign move_valid = found || move_end;
  assign move_promotion = promotion[2] ? 3'd2 + {1'b0, promotion[1:0]} : 3'd0;
endmodule
