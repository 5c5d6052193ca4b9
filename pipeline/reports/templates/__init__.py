"""The pages' HTML, styles and scripts."""
