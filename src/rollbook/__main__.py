from rollbook.terminal.cli import main

main(prog_name="rollbook")
