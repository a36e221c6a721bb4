"""What tests share: a game with seeded dice, servers, browsers and stand-ins."""
