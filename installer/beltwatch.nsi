; makensis -INPUTCHARSET UTF8 installer/beltwatch.nsi  wraps dist/beltwatch/, built on Windows, into dist/beltwatch-setup.exe.
; The log and the sites are in %LOCALAPPDATA%\beltwatch, which nothing here touches.
Unicode true
!include MUI2.nsh

!ifndef BUNDLE
  !define BUNDLE "..\dist\beltwatch"
!endif
!ifndef OUT
  !define OUT "..\dist\beltwatch-setup.exe"
!endif
!define WINDOWS_KEY "Software\Microsoft\Windows\CurrentVersion"
!define UNINSTALL_KEY "${WINDOWS_KEY}\Uninstall\Beltwatch"
!define MUI_ICON "..\resources\icons\beltwatch.ico"
!define MUI_COMPONENTSPAGE_NODESC

Name "Beltwatch"
OutFile "${OUT}"
InstallDir "$PROGRAMFILES64\Beltwatch"
RequestExecutionLevel admin

!insertmacro MUI_PAGE_LICENSE "..\LICENSE"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString AtLogIn ${LANG_ENGLISH} "Start at log-in"
LangString AtLogIn ${LANG_SIMPCHINESE} "登录时启动"
LangString Running ${LANG_ENGLISH} "Close Beltwatch first, and then try again."
LangString Running ${LANG_SIMPCHINESE} "请先关闭 Beltwatch，然后重试。"

; Only the program's own files go. A running program cannot be deleted, and must not be half replaced.
!macro RemoveProgram
  SetRegView 64
  SetShellVarContext all
  Delete "$INSTDIR\beltwatch.exe"
  IfFileExists "$INSTDIR\beltwatch.exe" 0 +3
    MessageBox MB_ICONSTOP "$(Running)" /SD IDOK
    Abort
  RMDir /r "$INSTDIR\_internal"
  DeleteRegValue HKLM "${WINDOWS_KEY}\Run" "Beltwatch"
!macroend

Section "Beltwatch"
  SectionIn RO
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Beltwatch.lnk" "$INSTDIR\beltwatch.exe"
  WriteRegStr HKLM "${UNINSTALL_KEY}" "DisplayName" "Beltwatch"
  WriteRegStr HKLM "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\beltwatch.exe"
  WriteRegStr HKLM "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
SectionEnd

Section "$(AtLogIn)"
  WriteRegStr HKLM "${WINDOWS_KEY}\Run" "Beltwatch" '"$INSTDIR\beltwatch.exe"'
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Beltwatch.lnk"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKLM "${UNINSTALL_KEY}"
SectionEnd
