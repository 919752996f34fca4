from meeplegym.cli.main import main

main()
