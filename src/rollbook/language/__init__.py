"""The command language: lines to commands, and help with typing them."""
