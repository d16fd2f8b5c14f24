from tdtool.cli.main import main

main()
