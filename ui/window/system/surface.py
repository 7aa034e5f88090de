"""Keeps the painted picture on the graphics card, and copies it to the window."""

from PIL import Image
from pyglet import gl

from ui.window.paint.painter import Area
from ui.window.paint.sprites import Size


class Surface:
    def __init__(self) -> None:
        self._size = (0, 0)
        self._texture, self._framebuffer = gl.GLuint(), gl.GLuint()
        gl.glGenTextures(1, self._texture)
        gl.glGenFramebuffers(1, self._framebuffer)

    def resize(self, size: Size) -> None:
        self._size = size
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._framebuffer)
        gl.glFramebufferTexture2D(
            gl.GL_READ_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self._texture, 0
        )

    def patch(self, area: Area, image: Image.Image) -> None:
        # OpenGL counts rows from the bottom.
        pixels = image.tobytes("raw", "RGBX", 0, -1)
        corner = (area[0], self._size[1] - area[3])
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *corner, *image.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)

    def present(self) -> None:
        whole = (0, 0, *self._size)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._framebuffer)
        gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
