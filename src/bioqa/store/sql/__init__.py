"""What both back ends share: the queries, the decoding of rows, and how a change is published."""
