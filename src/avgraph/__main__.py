from avgraph.cli.main import main

main()
