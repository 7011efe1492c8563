"""Makes the PDFs: plain values in, PDF bytes out."""
