rtl/chess_pkg.sv
rtl/reach.sv
rtl/scanner.sv
rtl/adaptor.sv
