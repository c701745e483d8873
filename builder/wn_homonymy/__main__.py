from wn_homonymy.commands import main

if __name__ == "__main__":
    main()
