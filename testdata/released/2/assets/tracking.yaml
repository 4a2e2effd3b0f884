# Commands keep owners, due dates and verdicts in the log folder beside this file.
# A value that you write or change here holds over the log's, until a command sets another.
version: 2
props:
