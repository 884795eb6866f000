// Checks a move generator against the legal moves of some positions, in any order, and prints one line that
// starts with PASS or FAIL.
//   iverilog -o bench -f files.f cassius_generator_testbench.v && vvp -n bench
// For a generator of your own, define GENERATOR as its name, and NO_POSITION_READY or NO_MOVE_READY if it
// lacks that port.
`ifndef GENERATOR
`define GENERATOR cassius_move_generator
`endif
`default_nettype none

module cassius_generator_testbench;
  localparam CYCLE_BUDGET = 100000;

  reg clk = 0, rst = 1, valid = 0, black = 0;
  reg [255:0] board = 0;
  reg [3:0] castling = 0, en_passant = 0;
  wire ready, move_valid, move_end;
  wire [14:0] move;

  `GENERATOR generator (
`ifndef NO_POSITION_READY
      .position_ready(ready),
`endif
`ifndef NO_MOVE_READY
      .move_ready(1'b1),
`endif
      .clk(clk), .rst(rst), .position_valid(valid), .position_board(board), .position_black(black),
      .position_castling(castling), .position_en_passant(en_passant), .move_valid(move_valid),
      .move_end(move_end), .move_from(move[5:0]), .move_to(move[11:6]), .move_promotion(move[14:12])
  );
`ifdef NO_POSITION_READY
  assign ready = 1'b1;
`endif

  // The moves that have not been listed yet. One with bit 15 set is only pseudo-legal, and may be left out.
  reg [15:0] awaited[0:255];
  integer left = 0, positions = 0, cycles, place;
  reg [8*96-1:0] fen;

  task tick;
    begin
      #1 clk = 1;
      #1 clk = 0;
    end
  endtask

  task fail(input [8*32-1:0] cause, input [14:0] which);
    begin
      $display("FAIL: %0s %c%0d%c%0d, promotion %0d, in %0s", cause, "a" + which[2:0], which[5:3] + 4'd1,
               "a" + which[8:6], which[11:9] + 4'd1, which[14:12], fen);
      $finish;
      #1;
    end
  endtask

  // Up to 16 moves, each as the wire protocol packs it.
  task allow(input [255:0] moves);
    for (place = 0; place < 16; place = place + 1)
      if (moves[16*place+:15] != 0) begin
        awaited[left] = moves[16*place+:16];
        left = left + 1;
      end
  endtask

  task cross_off;
    begin
      place = 0;
      while (place < left && awaited[place][14:0] !== move) place = place + 1;
      if (place == left) fail("an extra or a repeated move", move);
      left = left - 1;
      awaited[place] = awaited[left];
    end
  endtask

  task check(input [8*96-1:0] name, input [255:0] men, input is_black, input [3:0] rights, input [3:0] passed);
    reg is_taken, has_ended;
    begin
      {fen, board, black, castling, en_passant} = {name, men, is_black, rights, passed};
      {valid, has_ended} = 2'b10;
      for (cycles = 0; valid || !has_ended; cycles = cycles + 1) begin
        #1 is_taken = ready === 1'b1;
        if (cycles == CYCLE_BUDGET) fail("no end to the list, at", move);
        if (move_valid !== 1'b0 && !has_ended) begin
          has_ended = move_end === 1'b1;
          if (!has_ended) cross_off;
        end
        tick;
        if (is_taken) valid = 0;
      end
      while (left > 0) begin
        left = left - 1;
        if (!awaited[left][15]) fail("a missing move", awaited[left][14:0]);
      end
      positions = positions + 1;
    end
  endtask

  initial begin
    repeat (4) tick;
    rst = 0;
    tick;
    // The vectors.
    $display("PASS: %0d positions have the right moves", positions);
    $finish;
  end
endmodule

`default_nettype wire
