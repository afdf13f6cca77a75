"""One headless host for each game, which the terminal and the browser both call. A front end only reads and draws."""
