from paramemd.cli.main import main

main()
