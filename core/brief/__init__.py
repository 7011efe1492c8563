"""What a course of therapy has shown so far, and the brief that sums it up."""
