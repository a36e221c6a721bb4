"""The one path that every command takes, and the one filter for what a seat may see.

A front end takes a `Session` from the `Lobby`, and sends it a `Submission`. Then, in order:

1. `receiving` checks the submission, has it played, and stores it as a post.
2. `playing` plays its commands one after another.
3. `permissions` authorises a command, and `judging` runs its handler.
4. `recording` makes an entry of the outcome, and appends it to the log.

`corrections` holds undo and amend, which take the same path. Whatever is shown to a seat goes
through `secrecy`. A feature joins in through `feature`, and the referee imports none of them.
"""
