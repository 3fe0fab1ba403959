from cipherlab_client.cli import main

main()
