"""The figures of a batch and of one fight. Each draws on the axes given, in no global style."""
