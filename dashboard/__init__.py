"""The Streamlit shell: navigation, the stage, links, uploads, presenting and export."""
